-- Out: the time. KEYS.meta only picks the server.
return { require("call").now }

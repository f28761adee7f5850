import { query } from './router.js';

const READ_TIMEOUT_MILLIS = 30_000;

/** What api/session last said. */
export const session = {};

/** A failed call. Its status is 0 if nothing answered. */
export class ApiError extends Error {
  constructor({ status, detail, reason, values, outcomeUnknown }, fromDashboard) {
    super(detail);
    Object.assign(this, { status, reason, values, outcomeUnknown, fromDashboard });
  }
}

async function call(address, options) {
  const response = await fetch(address, { redirect: 'manual', ...options }).catch(() => {
    throw new ApiError({ status: 0, reason: 'no_answer', outcomeUnknown: true }, false);
  });
  if (response.ok) return response.json();
  if (response.headers.get('Content-Type')?.startsWith('application/problem+json')) {
    throw new ApiError(await response.json(), true);
  }
  // The host application or a proxy answered. A redirect leads to its sign-in page.
  const status = response.type === 'opaqueredirect' ? 401 : response.status;
  const reason = status === 401 ? 'signed_out' : undefined;
  throw new ApiError({ status, detail: `HTTP ${status}`, reason, outcomeUnknown: status >= 500 }, false);
}

export function get(route, fields = {}) {
  return call(`api/${route}${query(fields)}`, { signal: AbortSignal.timeout(READ_TIMEOUT_MILLIS) });
}

/** Like get, but gives null for what is not there. */
export function find(route, fields) {
  return get(route, fields).catch((error) => (error.status === 404 ? null : Promise.reject(error)));
}

export async function loadSession() {
  Object.assign(session, await get('session'));
}

async function send(address, fields) {
  // The tokens change when another tab signs in.
  await loadSession().catch((error) => Promise.reject(Object.assign(error, { outcomeUnknown: false })));
  const { csrfToken, hostCsrf } = session;
  const headers = { 'Content-Type': 'application/json', 'X-Duetime-CSRF': csrfToken };
  const options = { method: 'POST', headers, body: JSON.stringify(fields) };
  if (!hostCsrf) return call(address, options);
  try {
    return await call(address, { ...options, headers: { ...headers, [hostCsrf.header]: hostCsrf.token } });
  } catch (error) {
    if (error.fromDashboard || ![401, 403].includes(error.status)) throw error;
    // Set up for a single-page application, Spring Security takes this token only as a parameter.
    return call(address + query({ [hostCsrf.parameter]: hostCsrf.token }), options);
  }
}

export const post = (route, fields) => send(`api/${route}`, fields);

export const signOut = () => send('sign-out', {});

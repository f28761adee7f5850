// The language and the theme: the browser's, until the user picks another.

const chosen = localStorage.getItem('duetime.language');

export const language = chosen ?? (navigator.language.startsWith('zh') ? 'zh' : 'en');

// The server draws the sign-in form, and learns of the choice from this cookie.
if (chosen) document.cookie = `duetime-language=${chosen}; Max-Age=31536000; SameSite=Lax`;

/** The browser's own variant of the language if it has one, so that dates look as the user expects. */
export const locale = language === 'zh' ? 'zh-CN' : (navigator.languages.find((tag) => /^en(-[A-Z]{2})?$/.test(tag)) ?? 'en');

export function switchLanguage() {
  localStorage.setItem('duetime.language', language === 'zh' ? 'en' : 'zh');
  location.reload();
}

export const prefersDark = matchMedia('(prefers-color-scheme: dark)');

export const theme = () => localStorage.getItem('duetime.theme') ?? (prefersDark.matches ? 'dark' : 'light');

export function switchTheme() {
  const other = theme() === 'dark' ? 'light' : 'dark';
  if ((other === 'dark') === prefersDark.matches) localStorage.removeItem('duetime.theme');
  else localStorage.setItem('duetime.theme', other);
}

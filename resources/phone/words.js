// The page's own words, which the window sends in the phone's language.

let words = {};

export function learn(sent) {
  words = sent;
  document.documentElement.lang = sent.language;
}

export function say(key, values = {}) {
  return (words[key] ?? "").replace(/\{(\w+)\}/g, (_, name) => values[name]);
}

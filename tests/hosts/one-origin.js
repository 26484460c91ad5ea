// Loaded before a checker, which would otherwise follow a site's links to other hosts.

const { fetch } = globalThis;

globalThis.fetch = async (url, options) => {
  if (new URL(url).origin !== process.env.ONLY_ORIGIN) throw new TypeError(`${url} is not on the site`);
  return fetch(url, options);
};

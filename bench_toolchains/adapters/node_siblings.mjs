// A module hook by which the packages under test import each other, and not some installed copy.
let packages;

export function initialize(given) {
  packages = given;
}

export function resolve(specifier, context, next) {
  const sibling = packages.find(({ name }) => `${specifier}/`.startsWith(`${name}/`));
  if (!sibling) return next(specifier, context);
  // Node lets a package with `exports` import itself by name.
  if (sibling.exports) return next(specifier, { ...context, parentURL: sibling.url });
  const inside = specifier.slice(sibling.name.length + 1);
  return next(inside ? new URL(inside, sibling.url).href : sibling.entry, context);
}

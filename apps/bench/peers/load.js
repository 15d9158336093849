// A bare specifier resolves from the file that imports it, so the import has to be written here.
export const load = (specifier) => import(specifier);

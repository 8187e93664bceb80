/** What an id names, known before the core is asked. A path's own `#` is percent-encoded in ids. */
export function kindOfId(id: string): "folder" | "file" | "symbol" {
  if (id.includes("#")) return "symbol";
  return id === "" || id.endsWith("/") ? "folder" : "file";
}

export const fileId = (path: string) => path.replace(/[#|%]/g, encodeURIComponent);

export const pathOfId = (id: string) => id.replace(/%(23|7C|25)/g, decodeURIComponent);

/** Joins ids in one value of the URL. No file's or folder's id holds it. */
export const ID_SEPARATOR = "|";

/** A JavaScript test is named by its title, which may hold the separator. */
export const asListed = (id: string) => id.replaceAll(ID_SEPARATOR, "%7C");

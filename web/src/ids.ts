/** Tell the kind of a node from its id alone. A `#` in a path is percent-encoded, so a bare one marks a symbol. */
export function kindOfId(id: string): "folder" | "file" | "symbol" {
  if (id.includes("#")) return "symbol";
  return id === "" || id.endsWith("/") ? "folder" : "file";
}

/** Return the id of the folder around a folder or file, or of a symbol's file. The whole repository's is empty. */
export const parentOfId = (id: string) => id.replace(kindOfId(id) === "symbol" ? /#.*/s : /[^/]*\/?$/, "");

export const fileId = (path: string) => path.replace(/[#|%]/g, encodeURIComponent);

export const pathOfId = (id: string) => id.replace(/%(23|7C|25)/g, decodeURIComponent);

/** The separator of several ids in one URL parameter. It never occurs in the id of a file or a folder. */
export const ID_SEPARATOR = "|";

/** Escape the separator in an id. A JavaScript test is named by its title, which may contain it. */
export const escapeSeparator = (id: string) => id.replaceAll(ID_SEPARATOR, "%7C");

/** What an id names, known before the core is asked. A path's own `#` is percent-encoded in ids. */
export function kindOfId(id: string): "folder" | "file" | "symbol" {
  if (id.includes("#")) return "symbol";
  return id === "" || id.endsWith("/") ? "folder" : "file";
}

export const fileId = (path: string) => path.replace(/[#|%]/g, encodeURIComponent);

import { useEffect, useState } from "preact/hooks";
import { Notice } from "../components/notice";
import { hasMissingChunk, onChunkSettled } from "../engine/site";

export function useMissingChunk(): boolean {
  const [isMissing, setMissing] = useState(false);
  useEffect(() => {
    const update = () => setMissing(hasMissingChunk());
    update();
    return onChunkSettled(update);
  }, []);
  return isMissing;
}

/** Ask the reader to reload. Each export deletes the previous one's chunks, which an open tab may still need. */
export function ReloadNotice() {
  return (
    <Notice tone="error">
      A part of this report could not be loaded. The site has probably been updated since you opened it. If you copied
      the site, copy the whole folder.{" "}
      <button type="button" class="button" onClick={() => location.reload()}>
        Reload
      </button>
    </Notice>
  );
}

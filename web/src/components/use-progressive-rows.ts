import { useEffect, useMemo, useState } from "preact/hooks";

const PAUSE_MS = 100;

/** Return only the first rows of a long list, and then all rows once the page is painted and no answer is pending. */
export function useProgressiveRows<Row>(rows: Row[], first: number): Row[] {
  const [whole, setWhole] = useState(rows.length <= first);
  useEffect(() => {
    if (whole) return;
    const timer = setInterval(() => setWhole(!document.querySelector("[aria-busy=true]")), PAUSE_MS);
    return () => clearInterval(timer);
  }, [whole]);
  return useMemo(() => (whole ? rows : rows.slice(0, first)), [rows, first, whole]);
}

import { useEffect, useState } from "preact/hooks";

/** Return whether `value` has been truthy and unchanged for that many milliseconds. */
export function useHasLasted(value: string | boolean, milliseconds: number): boolean {
  const [lasted, setLasted] = useState<typeof value>(false);
  useEffect(() => {
    if (!value) return setLasted(false);
    const timer = setTimeout(() => setLasted(value), milliseconds);
    return () => clearTimeout(timer);
  }, [value]);
  return !!value && lasted === value;
}

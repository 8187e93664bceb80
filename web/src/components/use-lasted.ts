import { useEffect, useState } from "preact/hooks";

/** Whether `value` has stayed the same for that long. No time is kept for one that is false or empty. */
export function useLasted(value: string | boolean, milliseconds: number): boolean {
  const [lasted, setLasted] = useState<typeof value>(false);
  useEffect(() => {
    if (!value) return setLasted(false);
    const timer = setTimeout(() => setLasted(value), milliseconds);
    return () => clearTimeout(timer);
  }, [value]);
  return !!value && lasted === value;
}

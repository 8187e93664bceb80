import { useEffect, useRef, useState } from "preact/hooks";

/** Return a ref for an element, and whether that element has come near the viewport or been printed. */
export function useHasBeenNear<Shown extends HTMLElement>(atFirst = false) {
  const element = useRef<Shown>(null);
  const [isNear, setIsNear] = useState(atFirst);
  useEffect(() => {
    if (isNear || !element.current) return;
    const arrive = () => setIsNear(true);
    const observer = new IntersectionObserver((entries) => entries.some((entry) => entry.isIntersecting) && arrive(), {
      rootMargin: "100% 0px",
    });
    observer.observe(element.current);
    addEventListener("beforeprint", arrive);
    return () => {
      observer.disconnect();
      removeEventListener("beforeprint", arrive);
    };
  }, [isNear]);
  return [element, isNear] as const;
}

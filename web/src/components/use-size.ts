import { useLayoutEffect, useRef, useState } from "preact/hooks";

/** A size in CSS pixels. */
export interface Frame {
  width: number;
  height: number;
}

/** Track an element's size, for a drawing that fills its container. The size is 0 until it has been measured. */
export function useSize() {
  const ref = useRef<HTMLDivElement>(null);
  const [size, setSize] = useState<Frame>({ width: 0, height: 0 });
  useLayoutEffect(() => {
    const element = ref.current;
    if (!element) return;
    const measure = () => {
      const { clientWidth: width, clientHeight: height } = element;
      setSize((last) => (last.width === width && last.height === height ? last : { width, height }));
    };
    const observer = new ResizeObserver(measure);
    measure();
    observer.observe(element);
    return () => observer.disconnect();
  }, []);
  return { ref, ...size };
}

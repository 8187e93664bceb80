"""Lists the global names of JavaScript itself, and the common ones of browsers and Node."""

_NAMES = """
    AbortController AbortSignal AggregateError Array ArrayBuffer Atomics BigInt BigInt64Array BigUint64Array Blob
    Boolean BroadcastChannel Buffer CustomEvent DOMException DOMParser DataView Date Element Error EvalError Event
    EventSource EventTarget File FileReader FinalizationRegistry Float32Array Float64Array FormData Function HTMLElement
    Headers Image Int16Array Int32Array Int8Array IntersectionObserver Intl JSON Map Math MessageChannel
    MutationObserver Number Object Promise Proxy RangeError ReadableStream ReferenceError Reflect RegExp Request
    ResizeObserver Response Set SharedArrayBuffer String Symbol SyntaxError TextDecoder TextEncoder TransformStream
    TypeError URIError URL URLSearchParams Uint16Array Uint32Array Uint8Array Uint8ClampedArray WeakMap WeakRef WeakSet
    WebAssembly WebSocket Worker WritableStream XMLHttpRequest alert atob btoa cancelAnimationFrame clearImmediate
    clearInterval clearTimeout console crypto decodeURI decodeURIComponent document encodeURI encodeURIComponent eval
    fetch getComputedStyle history isFinite isNaN localStorage location matchMedia navigator parseFloat parseInt
    performance process queueMicrotask requestAnimationFrame require sessionStorage setImmediate setInterval setTimeout
    structuredClone
"""
# The compilers of Vue, Svelte and Astro supply these.
_IN_COMPONENTS = """
    defineEmits defineExpose defineModel defineOptions defineProps defineSlots withDefaults $emit
    $bindable $derived $effect $host $inspect $props $state Astro
"""

NAMES = frozenset((_NAMES + _IN_COMPONENTS).split())
GLOBAL_OBJECTS = frozenset({"global", "globalThis", "self", "window"})

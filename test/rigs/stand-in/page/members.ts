/** What each document mode lacks. A key is the first mode that has the members; 12 means that none has. */
type Table = Record<string, Record<number, string>>;

/** The language's built-ins: whatever is not listed is missing from every mode. */
export const ALLOWED: Table = {
  Array: { 5: 'prototype length name', 9: 'isArray' },
  'Array.prototype': {
    5: 'constructor length toString toLocaleString concat join pop push reverse shift slice sort splice unshift',
    9: 'every filter forEach indexOf lastIndexOf map reduce reduceRight some',
  },
  Object: {
    5: 'prototype length name',
    8: 'defineProperty getOwnPropertyDescriptor',
    9: `create defineProperties freeze getOwnPropertyNames getPrototypeOf isExtensible isFrozen isSealed keys
        preventExtensions seal`,
    11: 'setPrototypeOf',
  },
  String: { 5: 'prototype length name fromCharCode' },
  'String.prototype': {
    5: `constructor length toString valueOf charAt charCodeAt concat indexOf lastIndexOf localeCompare match replace
        search slice split substr substring toLowerCase toLocaleLowerCase toUpperCase toLocaleUpperCase anchor big
        blink bold fixed fontcolor fontsize italics link small strike sub sup`,
    9: 'trim',
  },
  Number: { 5: 'prototype length name' },
  Math: { 5: 'abs acos asin atan atan2 ceil cos exp floor log max min pow random round sin sqrt tan' },
};

const TRAVERSAL = 'firstElementChild lastElementChild childElementCount';
const MODERN_CHILD = 'remove before after replaceWith';
const MODERN_PARENT = 'append prepend replaceChildren';
const VALIDATION = 'validity checkValidity setCustomValidity validationMessage willValidate';
const SELECTION = 'selectionStart selectionEnd setSelectionRange';

/** The DOM and the globals: only what is listed is hidden. */
export const MISSING: Table = {
  window: {
    8: 'JSON Element Window HTMLDocument HTMLFormElement HTMLInputElement HTMLSelectElement NodeList',
    9: `getComputedStyle getSelection innerWidth innerHeight outerWidth outerHeight pageXOffset pageYOffset screenX
        screenY Node NodeFilter HTMLElement Document DOMParser XMLSerializer`,
    10: `console atob btoa requestAnimationFrame cancelAnimationFrame matchMedia Blob File FileReader FormData URL
         ArrayBuffer Uint8Array MessageChannel WebSocket Worker ProgressEvent`,
    11: 'Map Set WeakMap MutationObserver Intl devicePixelRatio PageTransitionEvent',
    12: `Promise Symbol Proxy Reflect WeakSet WeakRef BigInt globalThis fetch queueMicrotask structuredClone scrollX
         scrollY visualViewport CSS URLSearchParams TextEncoder TextDecoder IntersectionObserver ResizeObserver
         InputEvent DataTransfer EventTarget crypto origin requestIdleCallback navigation`,
  },
  'Function.prototype': { 9: 'bind' },
  'Date.prototype': { 8: 'toJSON', 9: 'toISOString' },
  'EventTarget.prototype': { 9: 'addEventListener removeEventListener dispatchEvent' },
  'Event.prototype': { 12: 'composedPath composed' },
  'KeyboardEvent.prototype': { 12: 'code' },
  'NodeList.prototype': { 12: 'forEach entries keys values' },
  'Node.prototype': {
    9: 'textContent compareDocumentPosition isEqualNode isSameNode',
    12: 'contains isConnected getRootNode baseURI parentElement',
  },
  'CharacterData.prototype': { 9: 'nextElementSibling previousElementSibling', 12: MODERN_CHILD },
  'Text.prototype': { 12: 'assignedSlot' },
  'Document.prototype': {
    8: 'querySelector querySelectorAll',
    9: `defaultView head createEvent createRange createTreeWalker createNodeIterator createElementNS getSelection
        getElementsByClassName importNode characterSet`,
    10: 'hidden visibilityState',
    12: `evaluate getAnimations scrollingElement elementsFromPoint currentScript contentType children caretRangeFromPoint
         ${TRAVERSAL} ${MODERN_PARENT}`,
  },
  'Element.prototype': {
    8: 'querySelector querySelectorAll hasAttribute hasAttributes',
    9: `${TRAVERSAL} nextElementSibling previousElementSibling getElementsByClassName localName namespaceURI prefix
        removeAttributeNS`,
    10: 'classList',
    12: `closest matches webkitMatchesSelector getAttributeNames toggleAttribute checkVisibility getAnimations shadowRoot attachShadow
         assignedSlot scroll scrollTo scrollBy scrollIntoViewIfNeeded role ariaLabel ${MODERN_CHILD} ${MODERN_PARENT}`,
  },
  'HTMLElement.prototype': { 9: 'oninput onsubmit', 10: 'draggable spellcheck', 11: 'dataset hidden', 12: 'inert' },
  'HTMLInputElement.prototype': {
    9: SELECTION,
    10: `files placeholder required multiple pattern ${VALIDATION}`,
    12: 'labels setRangeText reportValidity',
  },
  'HTMLTextAreaElement.prototype': {
    9: SELECTION,
    10: `placeholder required maxLength ${VALIDATION}`,
    12: 'labels setRangeText',
  },
  'HTMLSelectElement.prototype': { 10: `required ${VALIDATION}`, 12: 'labels selectedOptions' },
  'HTMLButtonElement.prototype': { 12: 'labels' },
  'HTMLLabelElement.prototype': { 12: 'control' },
  'HTMLFormElement.prototype': { 10: 'checkValidity', 12: 'requestSubmit reportValidity' },
  'HTMLImageElement.prototype': { 9: 'naturalWidth naturalHeight' },
  'XMLHttpRequest.prototype': { 10: 'response responseType upload withCredentials', 11: 'overrideMimeType' },
  'XMLHttpRequestEventTarget.prototype': { 10: 'onabort onerror onloadend onloadstart onprogress' },
  'DOMImplementation.prototype': { 9: 'createDocument createDocumentType createHTMLDocument' },
  'HTMLFrameElement.prototype': { 8: 'contentDocument' },
  'HTMLIFrameElement.prototype': { 8: 'contentDocument' },
};

// Where the mask still differs from MSHTML, by Wine's tests, and why each difference cannot mislead a test of ours.
// "Our scripts" are the page agent and the attach engine's scripts. `unused` and `absent` are checked against their code.
import type { Assertion } from './run.ts';

export interface Difference {
  about: string;
  why: string;
  /** By file: the tests or functions, each with the lines that may fail. With no lines, any may. */
  places: Record<string, Record<string, number[]>>;
  /** It covers only the messages that match. */
  message?: RegExp;
  /** Members that our scripts never name. */
  unused?: string;
  /** What our scripts' code never holds. */
  absent?: RegExp;
}

const all = (...sections: string[]) => Object.fromEntries(sections.map((section) => [section, []]));
const naming = (members: string, where: string) => new RegExp(`^(${members.replaceAll(' ', '|')}) .*${where}`);

/** A message that says only that an object has a member, or lacks it. */
export function memberIn({ message }: Assertion): string | undefined {
  return /^([\w-]+) (?:(?:not )?found in|(?:is a|not a|not) prop of|not in event obj)/.exec(message)?.[1];
}

export const DIFFERENCES: Difference[] = [
  {
    about: 'Which prototype holds a member',
    why: 'Our scripts read these from objects that have them in both browsers. The mask takes from SVG shapes those that IE gives to HTML elements only.',
    places: { 'documentmode.js': all('test_own_props') },
    message: naming(
      'addEventListener attachEvent attributes backgroundColor backgroundImage backgroundRepeat bottom clip color content cssText cursor detachEvent dispatchEvent display fireEvent focus fontFamily fontSize fontWeight getElementById href id innerHTML insertAdjacentText isTrusted left location onmouseenter opacity outerHTML overflow overflowX overflowY paddingLeft paddingTop pointerEvents position removeEventListener returnValue right scrollIntoView sourceIndex top visibility which whiteSpace zIndex',
      'prop of',
    ),
    unused: 'getOwnPropertyNames getPrototypeOf __proto__',
  },
  {
    about: 'A name that our scripts use, on an object on which they do not',
    why: 'They read readyState from documents and requests, text from scripts and title from documents. They use no comment, fragment, style sheet or class list. The other names are those of their own records, of strings or of attributes.',
    places: {
      'documentmode.js': all('elem_props', 'docfrag_props', 'stylesheet_props', 'test_own_props'),
      'dom.js': { classList: [744] },
    },
    message: naming(
      'readyState text title clientTop attachEvent detachEvent readOnly id cssText replace value append mask direction document fill width language',
      '(found in|prop of)',
    ),
    unused: 'createComment createDocumentFragment sheet styleSheet styleSheets classList',
  },
  {
    about: 'The selection object of a document, below mode 11',
    why: 'The mask lacks it. Our scripts only read its text, for a snapshot, and a failure leaves that out. A test of reading gives the page an imitation.',
    places: { 'documentmode.js': all('doc_props', 'docfrag_props', 'test_own_props') },
    message: naming('selection', '(found in|prop of)'),
    unused: 'pasteHTML',
  },
  {
    about: 'Members of the old event object that our scripts use elsewhere',
    why: 'They read reason only from an event that IE does not have. The other names are those of their own records.',
    places: { 'events.html': { test_event_obj_props: [292] } },
    message: naming('data reason source url x y', 'not in event'),
    absent: /\bevent\.(data|source|url|x|y)\b/,
  },
  {
    about: 'Prototype chains, constructors and how objects print',
    why: "Our scripts tell nodes apart by nodeType and nodeName. A value's printed kind only decides how a caller's result is shown.",
    places: {
      'documentmode.js': {
        ...all(
          'builtin_toString',
          'prototypes',
          'prototype props',
          '__proto__',
          '__defineGetter__',
          '__defineSetter__',
        ),
        navigator: [1433],
      },
      'dom.js': { rects: [335, 338, 344] },
    },
    unused: '__proto__ __defineGetter__ __defineSetter__ getOwnPropertyDescriptor navigator',
    absent: /\binstanceof\b/,
  },
  {
    about: 'Host methods as objects, and the numbers of errors',
    why: "Our scripts read no error's number, and print a host method by adding it to a string, which IE allows. They call each with its own object.",
    places: { 'documentmode.js': all('builtin_obj', 'builtins_diffs', 'invalid selectors') },
    unused: 'Enumerator querySelector querySelectorAll freeze seal keys',
    absent: /\binstanceof\b|\.number\b/,
  },
  {
    about: 'The language of old JScript',
    why: "The mask cannot change Chromium's parser or scopes. The build and the stand-in refuse all but strict ES3, and our scripts use none of these constructs.",
    places: { 'documentmode.js': all('JS objs', 'eval', 'function caller', 'func_scope', 'for..in') },
    unused: 'eval caller callee ScriptEngineMajorVersion',
    // A named function expression.
    absent: /[=(,:?]\s*function [\w$]+\(/,
  },
  {
    about: 'Deleting or assigning a property of a host object',
    why: 'Our scripts delete only from a table of their own, and the only property of a document that they set is its cookie.',
    places: { 'documentmode.js': all('delete_prop') },
    absent: /\bdelete (?!byId\[)|\bdocument\.(?!cookie)\w+=[^=]/,
  },
  {
    about: 'Elements as named or numbered properties of a document, window, form or select',
    why: "Our scripts reach elements by walking the tree. A form that hides a member of the document, such as title, does so in Chromium too, by its name, and they check that value's type.",
    places: {
      'documentmode.js': all('elem_by_id', 'form'),
      'jstest.html': { test_select_index: [33, 34], test_document_name_as_index: [79, 80], test_getter_call: [256] },
    },
    unused: 'all forms frames frameElement',
  },
  {
    about: 'What writing or removing an attribute does',
    why: 'Our scripts do neither. After a page has done so, they read a value of one of the kinds that the mask gives too: text, a function, an object or null.',
    places: {
      'documentmode.js': all('elem_attr', 'elem_attrNS'),
      'jstest.html': all('test_removeAttribute', 'test_attrs', 'test_language_attribute'),
      'events.html': { test_string_event_handler: [148, 153, 155] },
    },
    unused: 'setAttribute removeAttribute setAttributeNS getAttributeNS',
    absent: /\.language\b/,
  },
  {
    about: 'Writing styles, style sheets and class lists',
    why: 'Our scripts only read styles, from currentStyle, whose zIndex the mask gives as a number. They copy an element only where there is no document mode.',
    places: {
      'documentmode.js': all('style_props', 'style attribute', 'stylesheet_props'),
      'dom.js': all('style_properties', 'stylesheets', 'classList', 'animation'),
      'jstest.html': all('test_remove_style_attribute', 'test_clone_node'),
    },
    unused: 'setProperty styleSheets addRule insertRule classList transform filter',
    absent: /\.style\.\w+=[^=]/,
  },
  {
    about: 'Map, Set, WeakMap and MutationObserver',
    why: 'Our scripts make a WeakMap with no argument, key it by elements and ignore what set returns. They give MutationObserver a function.',
    places: { 'documentmode.js': all('set_obj', 'map_obj', 'weakmap_obj', 'MutationObserver') },
    unused: 'Map Set has clear',
  },
  {
    about: 'Messages, storage events, timing, addresses and other interfaces',
    why: 'Our scripts use none of these. Of storage they only get, set and remove items, they read host only from a shadow root, and they open no request. They post a message only to a port of their own, on Chromium.',
    places: {
      'documentmode.js': {
        ...all('postMessage', 'initMessageEvent', 'storage', 'storage events', 'createElement_inline_attr', 'xhr open'),
        loading: [25, 44],
        doctype: [1310],
      },
      'events.js': { 'message event': [913], time_stamp: [707], keyboard_event: [850], custom_event: [856] },
      'dom.js': { url: [23], anchor: [190, 192], document_lastModified: [357] },
      'jstest.html': { test_override_functions: [269, 276, 285] },
    },
    unused: `onstorage createElement performance doctype timeStamp locale CustomEvent documentURI pathname
      lastModified addBehavior`,
    absent: /(?<!port2)\.postMessage/,
  },
  {
    about: 'Loading scripts, and binding one by its for and event attributes',
    why: 'Our scripts load none. They find such a binding in the markup, and do not need the handler that IE makes of it.',
    places: {
      'documentmode.js': all('script_load'),
      'events.html': {
        ...all('on_externscr', 'test_scriptfor'),
        'window.onload': [302, 303, 305],
        test_insert_script: [136],
      },
    },
    unused: 'createElement onreadystatechange onload',
  },
  {
    about: 'From mode 9, the order of the listeners on the target itself, and changing them during an event',
    why: 'A listener of ours that must be first is on the window, and one that must be last is a plain one, added last. Both hold in either order. None is added to the node at hand, or removed, while the event that it listens for is under way.',
    places: {
      'events.js': {
        listener_order: [80, 90, 101],
        add_listener_in_listener: [130],
        remove_listener_in_listener: [157],
      },
    },
  },
  {
    about: 'From mode 9, cancelBubble on a standard event',
    why: 'Our scripts never set it. They read it from the event of an attached listener, and in one case from a standard click, where a miss only makes them wait for a departure that does not come.',
    places: { 'events.js': { stop_propagation: [258, 295, 315, 355, 365, 371, 377, 383] } },
    absent: /\.cancelBubble=[^=]/,
  },
  {
    about: 'An event object that is used again, or looked at after its end',
    why: 'Our scripts make a new event each time, fire it once at an element or a window, and read nothing from it afterwards.',
    places: {
      'events.js': {
        event_phase: [227, 243],
        init_event: [540, 541, 542, 548, 549, 550, 551],
        dispatch_event: [651],
        recursive_dispatch: [688],
      },
      'events.html': all('ondataavailable_test'),
    },
    unused: 'eventPhase ondataavailable',
  },
  {
    about: "The parser's conditional comments, white space and unknown tags",
    why: "The mask cannot change Chromium's parser. IE's tree is one that other markup gives in Chromium too: with or without the conditional part, without the white space, or with an empty element before its content.",
    places: {
      'documentmode.js': all('conditional_comments'),
      'jstest.html': all('test_whitespace_nodes', 'test_customtag'),
    },
  },
  {
    about: 'Where the caret is after a script has set a value',
    why: 'Our scripts read it only to show a selection, which is empty in either place, and to scroll a text area. Typing puts it at the end of a field that lacks the focus, and the value is read back. For a field that has the focus Wine has no test, and a probe of doctor --live asks.',
    places: { 'dom.js': { input_selection: [33, 34] } },
  },
  {
    about: "A blank frame, as the page's own scripts see it",
    why: 'It is masked only while our scripts run, since Chromium may crash otherwise. They see the mode that Wine expects, as masks.test.ts checks.',
    places: { 'documentmode.js': { iframe_doc_mode: [1326, 1328] } },
  },
  {
    about: "What needs Wine's own test program, host name or version of Windows",
    why: 'These say nothing about the mask.',
    places: { 'documentmode.js': { nullDisp: [], doc_props: [584], location: [1407], navigator: [1428] } },
  },
];

export function covers({ places, message }: Difference, assertion: Assertion): boolean {
  const lines = places[assertion.file]?.[assertion.section];
  return (
    Array.isArray(lines) &&
    (lines.length === 0 || lines.includes(assertion.line)) &&
    (message?.test(assertion.message) ?? true)
  );
}

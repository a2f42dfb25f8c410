import js from '@eslint/js';
import globals from 'globals';
import tseslint from 'typescript-eslint';
import noImportCycle from './build/no-import-cycle.js';

// Imports run one way: each folder may import only the folders listed for it, and `common` and `language`.
const BELOW_BROWSER = ['policy', 'engines', 'desktop', 'reading', 'page'];
const BELOW_TOOLS = ['flows', 'actions', 'browser', 'tables', ...BELOW_BROWSER];
const MAY_IMPORT = {
  cli: ['portable', 'selftest', 'console', 'relay', 'server', 'setup', 'tools', 'wording', ...BELOW_TOOLS],
  console: ['server', 'relay', 'setup', 'tools', 'wording', ...BELOW_TOOLS],
  server: ['tools', 'wording', 'flows', 'actions', 'browser', 'policy', 'reading'],
  relay: ['wording', 'policy'],
  selftest: ['wording'],
  portable: [],
  tools: ['setup', 'wording', ...BELOW_TOOLS],
  setup: ['wording', 'engines', 'desktop'],
  wording: BELOW_TOOLS,
  flows: ['actions', 'browser', 'tables', 'policy', 'engines', 'reading'],
  actions: ['browser', 'tables', ...BELOW_BROWSER],
  browser: BELOW_BROWSER,
  policy: ['engines', 'reading', 'page'],
  engines: ['desktop', 'page'],
  reading: ['page'],
  tables: ['reading'],
  desktop: [],
  page: [],
};

const layers = Object.entries({ ...MAY_IMPORT, language: [], common: [] }).map(([folder, allowed]) => {
  const banned = Object.keys(MAY_IMPORT).filter((other) => other !== folder && !allowed.includes(other));
  const patterns = [
    {
      regex: `^(\\.\\./)+(${banned.join('|')})/`,
      message: `src/${folder} may import only: ${[...allowed, 'common', 'language'].join(', ')}.`,
    },
    { regex: '^(\\.\\./)+page/(?!protocol)', message: 'Node shares only protocol.ts with the page agent.' },
  ];
  if (folder !== 'server') {
    patterns.push({ regex: '^@modelcontextprotocol/sdk/server', message: 'Only src/server serves MCP.' });
  }
  if (folder !== 'engines') patterns.push({ regex: '^selenium-webdriver', message: 'Only src/engines drives.' });
  if (folder === 'reading') patterns.push({ regex: '^node:', message: 'src/reading is pure.' });
  return { files: [`src/${folder}/**`], rules: { 'no-restricted-imports': ['error', { patterns }] } };
});

const restricted = (message, ...selectors) => selectors.map((selector) => ({ selector, message }));
const inText = (pattern) => [`Literal[value=${pattern}]`, `TemplateElement[value.raw=${pattern}]`];

const OWNED_STATE = restricted(
  'State has an owner. Put it in a field of the object that it describes.',
  ':matches(Program, ExportNamedDeclaration) > VariableDeclaration > * > NewExpression[callee.name=/^Weak(Map|Set)$/]',
  ':matches(Program, ExportNamedDeclaration) > VariableDeclaration > * > NewExpression[callee.name=/^(Map|Set)$/][arguments.length=0]',
  ":matches(Program, ExportNamedDeclaration) > VariableDeclaration[kind='let']",
);

const NO_TOOLS = [
  ...restricted(
    'Below tools, nothing names a tool. Raise an outcome, and word it in src/wording.',
    ...inText('/\\bbrowser_[a-z]/'),
  ),
  ...restricted('Below tools, a failure is an outcome. Use Failure.', "NewExpression[callee.name='ToolError']"),
  ...restricted(
    'Below tools, ask for a named option of src/common/behaviour.ts.',
    'Identifier[name=/^(compat|classicTools)$/]:not(TSPropertySignature > *)',
    ...inText('/--compat/'),
  ),
];

const IE_DRIVING = [
  ...restricted(
    "selenium-webdriver runs this through a script that IE's document modes cannot compile.",
    'MemberExpression[property.name=/^(getAttribute|isDisplayed|submit)$/]',
    'MemberExpression[property.name=/^(GET_ELEMENT_ATTRIBUTE|IS_ELEMENT_DISPLAYED|.*_RELATIVE)$/]',
    "Identifier[name='Select']",
  ),
  ...restricted(
    'A function would reach the page as modern source text. Pass an ES3 string.',
    'CallExpression[callee.property.name=/^execute(Async)?Script$/] > :function',
  ),
];

const NO_MODULE_MOCKS = restricted(
  "A worker's files share their modules, so this would reach the files that run later. Use vi.spyOn, and restore it.",
  "CallExpression[callee.object.name='vi'][callee.property.name=/^(mock|doMock)$/]",
);

const syntax = (folders, ...rules) => ({
  files: folders.map((folder) => `src/${folder}/**/*.ts`),
  rules: { 'no-restricted-syntax': ['error', ...rules.flat()] },
});

export default tseslint.config(
  { ignores: ['dist', 'helper-cs'] },
  js.configs.recommended,
  tseslint.configs.recommended,
  {
    languageOptions: { globals: globals.node },
    // Captions on old pages are padded with full-width spaces.
    rules: { 'no-irregular-whitespace': ['error', { skipComments: true, skipTemplates: true, skipRegExps: true }] },
  },
  {
    files: ['src/**/*.{ts,tsx}', 'build/**/*.ts', 'fixtures/**/*.ts'],
    languageOptions: { parserOptions: { projectService: true } },
    rules: {
      '@typescript-eslint/explicit-module-boundary-types': 'error',
      '@typescript-eslint/no-floating-promises': 'error',
      '@typescript-eslint/no-misused-promises': 'error',
    },
  },
  // A list of scenarios is typed as a whole, which the rule cannot see.
  { files: ['src/selftest/scenarios/**'], rules: { '@typescript-eslint/explicit-module-boundary-types': 'off' } },
  {
    files: ['test/**'],
    rules: { '@typescript-eslint/no-explicit-any': 'off', 'no-restricted-syntax': ['error', ...NO_MODULE_MOCKS] },
  },
  ...layers,
  {
    files: ['src/**/*.{ts,tsx}'],
    plugins: { local: { rules: { 'no-import-cycle': noImportCycle } } },
    rules: { complexity: ['error', 25], 'local/no-import-cycle': 'error' },
  },
  syntax(['*'], OWNED_STATE),
  syntax([...BELOW_TOOLS, 'language', 'common'], OWNED_STATE, NO_TOOLS),
  syntax(['engines'], OWNED_STATE, NO_TOOLS, IE_DRIVING),
  // These are scripts in a page, which owns their state.
  syntax(['page'], NO_TOOLS),
  { files: ['src/console/ui/**'], rules: { 'no-restricted-syntax': 'off' } },
  { files: ['src/**'], ignores: ['src/cli/**'], rules: { 'no-console': 'error' } },
);

// CommonJS, because the packages are under .toolchain/ and only `require` follows NODE_PATH there.
const js = require('@eslint/js');
const stylistic = require('@stylistic/eslint-plugin');
const globals = require('globals');

module.exports = [
  { ignores: ['build/', '.*/'] },
  js.configs.recommended,
  (stylistic.default ?? stylistic).configs.customize({ semi: true, arrowParens: true, braceStyle: '1tbs' }),
  {
    rules: {
      '@stylistic/operator-linebreak': ['error', 'after'],
      'eqeqeq': 'error',
      'prefer-const': 'error',
    },
  },
  { files: ['web/**', 'examples/**', 'tests/**'], languageOptions: { globals: globals.browser } },
  { files: ['tools/**', 'bench/**', 'tests/**', '*.cjs'], languageOptions: { globals: globals.node } },
  // The baseline is kept as it was written, and runs both in Node and in a page.
  {
    files: ['bench/baseline/**'],
    languageOptions: { globals: { ...globals.browser, onWarm: 'readonly' } },
    rules: { '@stylistic/max-statements-per-line': 'off', '@stylistic/arrow-parens': 'off' },
  },
];

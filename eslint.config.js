import js from '@eslint/js';
import stylistic from '@stylistic/eslint-plugin';
import globals from 'globals';

const asMarkup = ['innerHTML', 'outerHTML', 'insertAdjacentHTML'].map((property) => ({
  property,
  message: 'Users\' text must stay text; build elements with dom.js.',
}));

export default [
  js.configs.recommended,
  stylistic.configs.customize({ semi: true, braceStyle: '1tbs', arrowParens: true, quoteProps: 'consistent' }),
  {
    languageOptions: { globals: globals.browser },
    rules: {
      '@stylistic/max-len': ['error', { code: 120 }],
      'eqeqeq': 'error',
      'no-eval': 'error',
      'no-restricted-properties': ['error', ...asMarkup],
      'no-shadow': 'error',
      'no-var': 'error',
      'prefer-const': 'error',
    },
  },
  { files: ['tests/**'], languageOptions: { globals: globals.node } },
];

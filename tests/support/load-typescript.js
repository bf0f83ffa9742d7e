// Lets a child process import the sources with no bundler, which under Wine has no binary.
import { existsSync, readFileSync } from 'node:fs';
import { registerHooks } from 'node:module';
import { fileURLToPath } from 'node:url';
import typescript from 'typescript';

const CORE = new URL('../../core/', import.meta.url).href;
const compilerOptions = { module: 'esnext', target: 'es2023', verbatimModuleSyntax: true };

registerHooks({
  resolve(specifier, context, next) {
    if (!context.parentURL?.endsWith('.ts') || !/^(\.|@core\/)/.test(specifier))
      return next(specifier, context);
    const { href } = new URL(specifier.replace('@core/', CORE), context.parentURL);
    const url = [`${href}.ts`, `${href}/index.ts`].find((one) => existsSync(new URL(one))) ?? href;
    return { url, shortCircuit: true };
  },
  load(url, context, next) {
    if (!url.endsWith('.ts') && !(url.endsWith('.json') && !url.includes('node_modules')))
      return next(url, context);
    const text = readFileSync(fileURLToPath(url), 'utf8');
    const source = url.endsWith('.ts')
      ? typescript.transpileModule(text, { compilerOptions }).outputText
      : `export default ${text}`;
    return { format: 'module', source, shortCircuit: true };
  },
});

// Turns a script as a console would take it into a function's body, without running any of it.
import type { Program, Statement } from 'acorn';
import { causeOf, Failure } from '../common/errors.ts';

export interface Script {
  body: string;
  usesKept: boolean;
}

/** The expression statements that can be the last to run. */
function endings(statement: Program['body'][number] | Statement | null | undefined): Statement[] {
  switch (statement?.type) {
    case 'ExpressionStatement':
      return [statement];
    case 'BlockStatement':
      return lastOf(statement.body);
    case 'IfStatement':
      return [statement.consequent, statement.alternate].flatMap(endings);
    case 'TryStatement':
      return [statement.block, statement.handler?.body].flatMap(endings);
    default:
      return [];
  }
}

function lastOf(statements: Program['body']): Statement[] {
  return endings(statements.findLast(({ type }) => type !== 'EmptyStatement' && type !== 'FunctionDeclaration'));
}

export async function prepareScript(given: string): Promise<Script> {
  const { parse, tokTypes } = await import('acorn');
  const prepare = (source: string): Script => {
    const names = new Set<string>();
    const program = parse(source, {
      ecmaVersion: 'latest',
      allowReturnOutsideFunction: true,
      allowAwaitOutsideFunction: true,
      allowHashBang: false,
      onToken: ({ type, start, end }) => void (type === tokTypes.name && names.add(source.slice(start, end))),
    });
    const body = lastOf(program.body).reduceRight(
      (text, { start, end }) => `${text.slice(0, start)}{return ${text.slice(start, end)}}${text.slice(end)}`,
      source,
    );
    const whole = names.has('await') ? `return (async () => {${body}\n})()` : body;
    return { body: whole, usesKept: names.has('kept') };
  };
  try {
    // As in a console, {a: 1} is an object before it is a block.
    if (/^\s*\{/.test(given) && given.trimEnd().endsWith('}')) return prepare(`(${given})`);
  } catch {
    // Then it is a block.
  }
  try {
    return prepare(given);
  } catch (error) {
    throw new Failure('INVALID_ARGUMENT', { is: 'scriptSyntaxError', cause: causeOf(error) });
  }
}

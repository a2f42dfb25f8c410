// The packages whose code is inside the bundle. They are devDependencies, so that a user does not download them twice.
import { readFileSync } from 'node:fs';

/** The list in shipped.txt, as the keys of package-lock.json. */
export function shippedPackages(): string[] {
  const names = readFileSync(new URL('shipped.txt', import.meta.url), 'utf8').match(/\S+/g) ?? [];
  return names.map((name) => `node_modules/${name}`);
}

/** The folders of the packages that these files of the bundler's belong to. */
export function packagesOf(inputs: string[]): string[] {
  return [...new Set(inputs.flatMap((input) => /^.*node_modules\/(?:@[^/]+\/)?[^/]+/.exec(input) ?? []))].sort();
}

/** The part of `npm audit --json` that is read. A `via` that is a name only points at another package's advisory. */
export interface AuditReport {
  vulnerabilities: Record<
    string,
    { nodes: string[]; via: (string | { severity: string; title: string; url: string })[] }
  >;
}

/** A line for each advisory against one of these packages. */
export function advisoriesFor(packages: string[], { vulnerabilities }: AuditReport): string[] {
  return Object.entries(vulnerabilities)
    .filter(([, { nodes }]) => nodes.some((node) => packages.includes(node)))
    .flatMap(([name, { via }]) =>
      via.flatMap((cause) =>
        typeof cause === 'string' ? [] : `${name} (${cause.severity}): ${cause.title} ${cause.url}`,
      ),
    );
}

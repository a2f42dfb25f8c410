// Where one box lies, and how it stands to another.
import type { PageElement } from './tree.ts';

export const middleX = ({ bounds }: PageElement): number => bounds.x + bounds.width / 2;
export const middleY = ({ bounds }: PageElement): number => bounds.y + bounds.height / 2;

/** Some level line passes through both. */
export function sharesLine({ bounds: one }: PageElement, { bounds: other }: PageElement): boolean {
  return one.y < other.y + other.height && other.y < one.y + one.height;
}

/** Their places and their sizes differ by no more than `slack`. */
export function sharesPlace({ bounds: one }: PageElement, { bounds: other }: PageElement, slack: number): boolean {
  return (['x', 'y', 'width', 'height'] as const).every((side) => Math.abs(one[side] - other[side]) <= slack);
}

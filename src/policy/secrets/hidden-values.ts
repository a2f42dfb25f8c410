// The hidden values that forms have put into addresses. Only answers are masked: a flow must load the true address.

// As in the page: a shorter value is a flag or a number.
const MIN_LENGTH = 8;
const MAX_VALUES = 200;
const WORD_BREAK = /[_./ -]+|(?<=[a-z])(?=[A-Z])/;
const WORD = /^([A-Z]?[a-z]{1,13}|[A-Z]{2,14})?$/;
const SECRET_NAME = /token|secret|passw|pwd|key|sess|auth|ticket|[cx]srf|nonce/i;

/** A value made of words, such as `listOrders`, names a page or an action, unless its field's name casts doubt on that. */
function isOrdinary(name: string, value: string): boolean {
  if (value.length < MIN_LENGTH) return true;
  return !SECRET_NAME.test(name) && value.split(WORD_BREAK).every((part) => WORD.test(part));
}

export class HiddenValues {
  private readonly names = new Set<string>();
  /** As the address spelt them. The oldest is first. */
  private readonly values = new Set<string>();

  get isEmpty(): boolean {
    return this.values.size === 0;
  }

  /** `names` are those of hidden fields whose form is sent by GET. */
  noteFields(names: string[]): void {
    for (const name of names) this.names.add(name);
  }

  /** For the address of a page that has been loaded. */
  noteAddress(address: string): void {
    for (const [, pair, written = ''] of address.matchAll(/[?&]([^=&#?]+=([^&#]+))/g)) {
      const [name = '', value = ''] = [...new URLSearchParams(pair)][0] ?? [];
      if (!this.names.has(name) || isOrdinary(name, value)) continue;
      this.values.delete(written);
      this.values.add(written);
      if (this.values.size > MAX_VALUES) this.values.delete(this.values.values().next().value!);
    }
  }

  /** Masks them in any query in the text, also where an address has been cut short. */
  mask(text: string): string {
    return text.replace(/([?&][^=&#?\s]+=)([^&#\s"<>]+)/g, (whole, lead: string, shown: string) => {
      const cut = shown.indexOf('…');
      for (const value of this.values) {
        const rest = shown.slice(value.length);
        if (shown.startsWith(value) && !/^[\w%+-]/.test(rest)) return `${lead}***${rest}`;
        if (cut > 0 && value.startsWith(shown.slice(0, cut))) return `${lead}***${shown.slice(cut)}`;
      }
      return whole;
    });
  }
}

// Texts that mean more than their letters. Each prints as it was typed, and is a text wherever one is needed.

export class TypedText {
  /** @param {string} typed */
  constructor(typed) {
    this.typed = typed;
  }

  toString() {
    return this.typed;
  }

  valueOf() {
    return this.typed;
  }

  toJSON() {
    return this.typed;
  }
}

/** Compares as a version, with any text or number. */
export class Version extends TypedText {}

/** A data file's `yes`, `no`, `on` or `off`, which is true or false in a condition. */
export class TruthWord extends TypedText {
  /**
   * @param {string} typed
   * @param {boolean} isTrue
   */
  constructor(typed, isTrue) {
    super(typed);
    this.isTrue = isTrue;
  }
}

/** A cell such as "n/a" or "" in a column of numbers or versions. It has no order, and `+` does not join it to another cell. */
export class NotANumber extends TypedText {}

const { toPlain, translated } = require('../protocol/text')

/** A command that cannot be read or carried out, with the lines that vanilla answers. */
class CommandError extends Error {
  /** @param {...Text} lines */
  constructor(...lines) {
    super(toPlain(lines[0]))
    this.lines = lines
  }
}

/** @type {(key: string, ...values: (Text | number)[]) => CommandError} */
const failure = (key, ...values) => new CommandError(translated(key, ...values))

/** A cursor over one command line. */
class Reader {
  cursor = 0

  /** @param {string} line */
  constructor(line) {
    this.line = line
  }

  get atEnd() {
    return this.cursor >= this.line.length
  }

  /**
   * An error that points at a place in the line.
   * @param {number} at
   * @param {string} key
   * @param {...(Text | number)} values
   */
  errorAt(at, key, ...values) {
    const context = `${at > 10 ? '...' : ''}${this.line.slice(Math.max(0, at - 10))}<--[HERE]`
    return new CommandError(translated(key, ...values), context)
  }

  /**
   * Reads what a pattern matches at the cursor, which may be nothing.
   * @param {RegExp} pattern a sticky one
   */
  match(pattern) {
    pattern.lastIndex = this.cursor
    const text = pattern.exec(this.line)?.[0] ?? ''
    this.cursor += text.length
    return text
  }

  /** @param {string} text */
  skip(text) {
    const found = this.line.startsWith(text, this.cursor)
    if (found) this.cursor += text.length
    return found
  }

  /** @param {string} text */
  expect(text) {
    if (!this.skip(text)) throw this.errorAt(this.cursor, 'parsing.expected', text)
  }

  /** Steps over the space before the next argument, which must be there. */
  next() {
    if (this.atEnd) throw this.errorAt(this.cursor, 'command.unknown.command')
    if (this.line[this.cursor] !== ' ') throw this.errorAt(this.cursor, 'command.expected.separator')
    if (this.cursor === this.line.length - 1) throw this.errorAt(this.cursor, 'command.unknown.argument')
    this.cursor++
    return this
  }

  /**
   * @template T
   * @param {(reader: Reader) => T} read
   */
  optional(read) {
    return this.atEnd ? undefined : read(this.next())
  }

  end() {
    if (!this.atEnd) throw this.next().errorAt(this.cursor, 'command.unknown.argument')
  }

  /**
   * @template {string} T
   * @param {...T} choices
   */
  literal(...choices) {
    const start = this.cursor
    const word = this.match(/[^ ]*/y)
    const choice = choices.find((other) => other === word)
    if (!choice) throw this.errorAt(start, 'command.unknown.argument')
    return choice
  }

  /** A bare word or a quoted text. */
  string() {
    const quoted = this.match(/"(?:[^"\\]|\\.)*"|'(?:[^'\\]|\\.)*'/y)
    return quoted ? quoted.slice(1, -1).replace(/\\(.)/g, '$1') : this.match(/[\w.+-]*/y)
  }

  /** @param {'int' | 'double'} kind */
  number(kind) {
    const start = this.cursor
    const text = this.match(/[\d.-]*/y)
    if (!text) throw this.errorAt(start, `parsing.${kind}.expected`)
    const value = Number(text)
    const isValid = kind === 'int' ? !text.includes('.') && value === (value | 0) : Number.isFinite(value)
    if (!isValid) throw this.errorAt(start, `parsing.${kind}.invalid`, text)
    return value
  }

  boolean() {
    const start = this.cursor
    const word = this.string()
    if (word !== 'true' && word !== 'false') throw this.errorAt(start, 'parsing.bool.invalid', word)
    return word === 'true'
  }

  /** @param {number} least */
  integer(least, most = Infinity) {
    const start = this.cursor
    const value = this.number('int')
    if (value < least) throw this.errorAt(start, 'argument.integer.low', least, value)
    if (value > most) throw this.errorAt(start, 'argument.integer.big', most, value)
    return value
  }

  /** @param {string} sign one between a key and its value, which may have spaces around it */
  separator(sign) {
    this.match(/ */y)
    this.expect(sign)
    this.match(/ */y)
  }

  /** @type {(close: string, readElement: () => void) => void} reads a list, and stops before its closing sign */
  elements(close, readElement) {
    this.match(/ */y)
    while (!this.atEnd && this.line[this.cursor] !== close) {
      readElement()
      if (!this.match(/ *(, *)?/y).includes(',')) break
    }
  }

  /**
   * Reads `key=value` pairs up to the closing bracket.
   * @param {string} unclosed the error for a missing bracket
   * @param {(key: string, start: number) => void} readValue
   */
  pairs(unclosed, readValue) {
    this.elements(']', () => {
      const start = this.cursor
      const key = this.match(/[\w.:+-]*/y)
      this.separator('=')
      readValue(key, start)
    })
    if (!this.skip(']')) throw this.errorAt(this.cursor, unclosed)
  }
}

exports.Reader = Reader
exports.CommandError = CommandError
exports.failure = failure

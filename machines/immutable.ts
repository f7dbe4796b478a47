/** A value that nobody changes: each change makes a new one. */
export type Immutable<T> = { readonly [Field in keyof T]: Immutable<T[Field]> };

export { type Merged, mergePortables } from './merge.ts';
export { fromOwnCell, isOwnHeader, recordColumn } from './own-csv.ts';
export { fromOwnJson, type Portable } from './portable.ts';

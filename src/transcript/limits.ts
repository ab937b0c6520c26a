/** For the formats that are read whole. A hundred hours of word-timed JSON fit. */
export const MAX_DOCUMENT_MEGABYTES = 100;
/** For JSON Lines and plain text, which stream and may have any number of lines. */
export const MAX_LINE_MEGABYTES = 32;
export const MAX_JSON_DEPTH = 64;

/* Stage directions in transcripts: "[Applause]", "(Laughter and cheers.)". */
#ifndef TP_TEXT_LANGUAGE_DIRECTIONS_H
#define TP_TEXT_LANGUAGE_DIRECTIONS_H

/* Given the text just inside an opening bracket, the end of the direction there, or NULL. */
const char *tp_direction_end(const char *inside);

#endif

/* macOS stores a file's name with its accents apart from their letters, while people type them joined. */
#pragma once

/* Joins them in a UTF-8 text, in place, for the Latin, Greek, Cyrillic, kana and Hangul letters in common use. */
void accents_join(char *text);

/* macOS stores file names with accents decomposed (Unicode NFD), while people type them composed (NFC). */
#pragma once

/* Composes UTF-8 text in place, for the Latin, Greek, Cyrillic, kana and Hangul letters in common use. */
void accents_compose(char *text);

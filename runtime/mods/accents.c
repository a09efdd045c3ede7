#include "mods/accents.h"

#include <stddef.h>
#include <stdint.h>
#include <string.h>

/* A combining mark, and pairs of a letter without it and with it. */
typedef struct Accent {
    uint32_t mark;
    const uint_least16_t *pairs;
} Accent;

static const Accent accents[] = {
    {0x0300, u"AÀEÈIÌOÒUÙaàeèiìoòuùÜǛüǜNǸnǹЕЀИЍеѐиѝÂẦâầĂẰăằÊỀêềÔỒôồƠỜơờƯỪưừYỲyỳ"},
    {0x0301, u"AÁEÉIÍOÓUÚYÝaáeéiíoóuúyýCĆcćLĹlĺNŃnńRŔrŕSŚsśZŹzźÜǗüǘGǴgǵÅǺåǻÆǼæǽØǾøǿΑΆΕΈΗΉΙΊΟΌΥΎΩΏϊΐαάεέ"
             u"ηήιίϋΰοόυύωώГЃКЌгѓкќÂẤâấĂẮăắÊẾêếÔỐôốƠỚơớƯỨưứ"},
    {0x0302, u"AÂEÊIÎOÔUÛaâeêiîoôuûCĈcĉGĜgĝHĤhĥJĴjĵSŜsŝWŴwŵYŶyŷẠẬạậẸỆẹệỌỘọộ"},
    {0x0303, u"AÃNÑOÕaãnñoõIĨiĩUŨuũÂẪâẫĂẴăẵEẼeẽÊỄêễÔỖôỗƠỠơỡƯỮưữYỸyỹ"},
    {0x0304, u"AĀaāEĒeēIĪiīOŌoōUŪuūÜǕüǖÄǞäǟȦǠȧǡÆǢæǣǪǬǫǭÖȪöȫÕȬõȭȮȰȯȱYȲyȳ"},
    {0x0306, u"AĂaăEĔeĕGĞgğIĬiĭOŎoŏUŬuŭУЎИЙийуўẠẶạặ"},
    {0x0307, u"CĊcċEĖeėGĠgġIİZŻzżAȦaȧOȮoȯ"},
    {0x0308, u"AÄEËIÏOÖUÜaäeëiïoöuüyÿYŸΙΪΥΫιϊυϋЕЁІЇеёії"},
    {0x0309, u"AẢaảÂẨâẩĂẲăẳEẺeẻÊỂêểIỈiỉOỎoỏÔỔôổƠỞơởUỦuủƯỬưửYỶyỷ"},
    {0x030A, u"AÅaåUŮuů"},
    {0x030B, u"OŐoőUŰuű"},
    {0x030C, u"CČcčDĎdďEĚeěLĽlľNŇnňRŘrřSŠsšTŤtťZŽzžAǍaǎIǏiǐOǑoǒUǓuǔÜǙüǚGǦgǧKǨkǩƷǮʒǯjǰHȞhȟ"},
    {0x031B, u"OƠoơUƯuư"},
    {0x0323, u"AẠaạEẸeẹIỊiịOỌoọƠỢơợUỤuụƯỰưựYỴyỵ"},
    {0x0326, u"SȘsșTȚtț"},
    {0x0327, u"CÇcçGĢgģKĶkķLĻlļNŅnņRŖrŗSŞsşTŢtţEȨeȩ"},
    {0x0328, u"AĄaąEĘeęIĮiįUŲuųOǪoǫ"},
    {0x3099, u"かがきぎくぐけげこごさざしじすずせぜそぞただちぢつづてでとどはばひびふぶへべほぼ"
             u"うゔゝゞカガキギクグケゲコゴサザシジスズセゼソゾタダチヂツヅテデトドハバヒビフブ"
             u"ヘベホボウヴワヷヰヸヱヹヲヺヽヾ"},
    {0x309A, u"はぱひぴふぷへぺほぽハパヒピフプヘペホポ"},
};

/* Hangul syllables are numbered by their leading consonant, vowel and trailing consonant. */
enum { SYLLABLE = 0xAC00, LEAD = 0x1100, VOWEL = 0x1161, TRAIL = 0x11A7, LEADS = 19, VOWELS = 21, TRAILS = 28 };

/* The one letter that these two make, or 0. */
static uint32_t compose(uint32_t letter, uint32_t mark)
{
    if (letter - LEAD < LEADS && mark - VOWEL < VOWELS) {
        return SYLLABLE + ((letter - LEAD) * VOWELS + mark - VOWEL) * TRAILS;
    }
    if (letter - SYLLABLE < LEADS * VOWELS * TRAILS && (letter - SYLLABLE) % TRAILS == 0 && mark > TRAIL &&
        mark < TRAIL + TRAILS) {
        return letter + mark - TRAIL;
    }
    for (size_t i = 0; i < sizeof accents / sizeof accents[0]; i++) {
        for (const uint_least16_t *pair = accents[i].pairs; accents[i].mark == mark && *pair; pair += 2) {
            if (pair[0] == letter) {
                return pair[1];
            }
        }
    }
    return 0;
}

/* Gives the length of a letter of two or three bytes. Anything else is one byte, which is no letter unless ASCII. */
static size_t decode(const unsigned char *bytes, uint32_t *letter)
{
    if (bytes[0] >= 0xC2 && bytes[0] < 0xE0 && (bytes[1] & 0xC0U) == 0x80) {
        *letter = (bytes[0] & 0x1FU) << 6U | (bytes[1] & 0x3FU);
        return 2;
    }
    if ((bytes[0] & 0xF0U) == 0xE0 && (bytes[1] & 0xC0U) == 0x80 && (bytes[2] & 0xC0U) == 0x80) {
        *letter = (bytes[0] & 0x0FU) << 12U | (bytes[1] & 0x3FU) << 6U | (bytes[2] & 0x3FU);
        return 3;
    }
    *letter = bytes[0] < 0x80 ? bytes[0] : 0;
    return 1;
}

/* A joined letter takes two or three bytes, which is never more than its parts did. */
static size_t encode(unsigned char *bytes, uint32_t letter)
{
    size_t length = 0;
    if (letter < 0x800) {
        bytes[length++] = (unsigned char)(0xC0U | letter >> 6U);
    } else {
        bytes[length++] = (unsigned char)(0xE0U | letter >> 12U);
        bytes[length++] = (unsigned char)(0x80U | (letter >> 6U & 0x3FU));
    }
    bytes[length++] = (unsigned char)(0x80U | (letter & 0x3FU));
    return length;
}

void accents_compose(char *text)
{
    unsigned char *bytes = (unsigned char *)text;
    while (*bytes) {
        uint32_t letter = 0;
        uint32_t mark = 0;
        const size_t length = decode(bytes, &letter);
        const char *rest = (const char *)bytes + length + decode(bytes + length, &mark);
        const uint32_t whole = mark >= 0x80 ? compose(letter, mark) : 0;
        if (whole) {
            memmove(bytes + encode(bytes, whole), rest, strlen(rest) + 1);
        } else {
            bytes += length;
        }
    }
}

/* The exported header's add-a-card form, on hands of seven cards. */
#include "riverrank.h"

#define SUM_OF(name, strength)                                             \
    uint64_t name(const uint8_t *cards, size_t hands) {                    \
        uint64_t sum = 0;                                                  \
        for (; hands > 0; hands--, cards += 7) {                           \
            riverrank_hand hand = riverrank_empty();                       \
            for (int at = 0; at < 7; at++) hand = riverrank_add(hand, cards[at]); \
            sum += strength(hand);                                         \
        }                                                                  \
        return sum;                                                        \
    }

SUM_OF(sum_unchecked, riverrank_strength_unchecked)
SUM_OF(sum_checked, riverrank_strength)

/* A second source file that includes the header, and uses its add-a-card form. */
#include "holdem.c.h"

uint16_t card_by_card(const uint8_t *cards, size_t count) {
    riverrank_hand hand = riverrank_empty();
    volatile uint16_t unchecked;
    size_t at;
    for (at = 0; at < count; at++) hand = riverrank_add(hand, cards[at]);
    /* Even a bad hand must stay in bounds, which the sanitiser checks. */
    unchecked = riverrank_strength_unchecked(hand);
    return riverrank_strength(hand) ? unchecked : 0;
}

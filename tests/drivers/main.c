/* For each line of card numbers, prints each game's strength and category. */
#include <stdio.h>
#include <stdlib.h>

#include "holdem.c.h"
#include "short-deck-trips.c.h"
#include "short-deck.c.h"

uint16_t card_by_card(const uint8_t *cards, size_t count);

static void show(uint16_t strength, const char *category) {
    printf("%d %s;", strength, category ? category : "-");
}

int main(void) {
    char line[1024];
    while (fgets(line, sizeof line, stdin)) {
        uint8_t cards[256] = {0};
        size_t count = 0;
        char *rest = line;
        uint16_t strength;
        while (*rest != '\n') cards[count++] = (uint8_t)strtol(rest, &rest, 10);
        strength = riverrank_evaluate(cards, count);
        if (strength != card_by_card(cards, count)) return 1;
        show(strength, riverrank_category(strength));
        strength = riverrank_short_deck_evaluate(cards, count);
        show(strength, riverrank_short_deck_category(strength));
        strength = riverrank_short_deck_trips_evaluate(cards, count);
        show(strength, riverrank_short_deck_trips_category(strength));
        puts("");
    }
    return 0;
}

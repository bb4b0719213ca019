/* Answers each line of bytes, written as numbers, with the job that the argument names. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "badugi.c.h"
#include "deuce-to-seven.c.h"
#include "holdem.c.h"
#include "omaha.c.h"
#include "razz.c.h"
#include "short-deck-trips.c.h"
#include "short-deck.c.h"

#define CHECK(test) ((test) ? (void)0 : (fputs("failed: " #test "\n", stderr), exit(1)))
#define FUNCTIONS_OF(game) \
    {game##_evaluate, game##_category, game##_description, game##_best_five, game##_parse_cards, game##_card_name}
#define PRINT_LOW(game, cards, count) \
    printf("%d %s %s;", game##_evaluate(cards, count), or_dash(game##_category(game##_evaluate(cards, count))), \
           or_dash(game##_description(game##_evaluate(cards, count))))

/* No card has this number, so it shows what was not written. */
enum { UNWRITTEN = 255, MAX_BYTES = 256, GAME_COUNT = 3 };

static const struct Game {
    uint16_t (*evaluate)(const uint8_t *, size_t);
    const char *(*category)(uint16_t);
    const char *(*description)(uint16_t);
    uint16_t (*best_five)(const uint8_t *, size_t, uint8_t *);
    int (*parse_cards)(const char *, uint8_t *, size_t);
    const char *(*card_name)(uint8_t);
} games[GAME_COUNT] = {
    FUNCTIONS_OF(riverrank), FUNCTIONS_OF(riverrank_short_deck), FUNCTIONS_OF(riverrank_short_deck_trips),
};

uint16_t card_by_card(const uint8_t *cards, size_t count);

static const char *or_dash(const char *text) { return text ? text : "-"; }

static void print_five(const struct Game *game, const uint8_t *five) {
    int at;
    for (at = 0; at < 5; at++) fputs(or_dash(game->card_name(five[at])), stdout);
}

static void strengths(const struct Game *game, const uint8_t *cards, size_t count) {
    uint16_t strength = game->evaluate(cards, count);
    CHECK(riverrank_evaluate(cards, count) == card_by_card(cards, count));
    printf("%d %s;", strength, or_dash(game->category(strength)));
}

static void best_fives(const struct Game *game, const uint8_t *cards, size_t count) {
    uint16_t strength = game->evaluate(cards, count);
    uint8_t five[5];
    memset(five, UNWRITTEN, sizeof five);
    CHECK(game->best_five(cards, count, five) == strength);
    print_five(game, five);
    printf(" %s;", or_dash(game->description(strength)));
}

static void text(const struct Game *game, const uint8_t *bytes, size_t length) {
    uint8_t cards[MAX_BYTES];
    int count, at;
    /* With no room to spare, so that a sanitiser sees any read past the end. */
    char *copy = (char *)calloc(length + 1, 1);
    memcpy(copy, bytes, length);
    count = game->parse_cards(copy, cards, sizeof cards);
    for (at = 0; at < count; at++) printf("%d ", cards[at]);
    fputs(count < 0 ? "-;" : ";", stdout);
    if (count > 0) {
        CHECK(game->parse_cards(copy, cards, (size_t)count) == count);
        cards[count - 1] = UNWRITTEN;
        CHECK(game->parse_cards(copy, cards, (size_t)count - 1) == -1 && cards[count - 1] == UNWRITTEN);
    }
    free(copy);
}

/* The first byte is the number of hole cards. They follow, and then the board. */
static void omaha(const uint8_t *bytes, size_t length) {
    size_t held = bytes[0], dealt = length - 1 - held;
    const uint8_t *hole = bytes + 1, *board = hole + held;
    uint16_t strength = riverrank_omaha_evaluate(hole, held, board, dealt);
    uint8_t five[5];
    memset(five, UNWRITTEN, sizeof five);
    CHECK(riverrank_omaha_best_five(hole, held, board, dealt, five) == strength);
    print_five(games, five);
    printf(" %d %d", strength, riverrank_omaha_evaluate_low(hole, held, board, dealt));
}

static void lows(const uint8_t *cards, size_t count) {
    PRINT_LOW(riverrank_razz, cards, count);
    PRINT_LOW(riverrank_deuce_to_seven, cards, count);
    PRINT_LOW(riverrank_badugi, cards, count);
    printf("%d", riverrank_evaluate_low(cards, count));
}

static void check_bad_arguments(void) {
    uint8_t cards[] = {51, 47, 43, 39, 35, 0, 4, 8}, five[5];
    CHECK(riverrank_parse_cards(NULL, five, 5) == -1 && riverrank_parse_cards("As", NULL, 5) == -1);
    CHECK(riverrank_parse_cards(" ", NULL, 0) == 0);
    CHECK(riverrank_evaluate(cards, (size_t)riverrank_parse_cards("Xx", five, 5)) == 0);
    CHECK(!riverrank_card_name(52) && !riverrank_description(7463) && !riverrank_description(65535));
    CHECK(!riverrank_short_deck_description(1405));
    CHECK(!riverrank_best_five(NULL, 5, five) && !riverrank_best_five(cards, 5, NULL));
    CHECK(!riverrank_omaha_evaluate(NULL, 4, cards, 3) && !riverrank_omaha_evaluate(cards, 4, NULL, 3));
    CHECK(!riverrank_omaha_evaluate_low(NULL, 4, cards, 3));
    CHECK(!riverrank_omaha_evaluate(cards, (size_t)-1, cards + 4, 4));
    CHECK(!riverrank_omaha_best_five(cards, 4, cards + 4, 4, NULL));
}

int main(int argc, char **argv) {
    char line[4 * MAX_BYTES];
    CHECK(argc == 2);
    check_bad_arguments();
    while (fgets(line, sizeof line, stdin)) {
        uint8_t bytes[MAX_BYTES] = {0};
        size_t length = 0;
        char *rest = line;
        const struct Game *game;
        while (*rest != '\n') bytes[length++] = (uint8_t)strtol(rest, &rest, 10);
        for (game = games; game < games + GAME_COUNT; game++) {
            if (!strcmp(argv[1], "strengths")) strengths(game, bytes, length);
            if (!strcmp(argv[1], "best-fives")) best_fives(game, bytes, length);
            if (!strcmp(argv[1], "text")) text(game, bytes, length);
        }
        if (!strcmp(argv[1], "omaha")) omaha(bytes, length);
        if (!strcmp(argv[1], "lows")) lows(bytes, length);
        puts("");
    }
    return 0;
}

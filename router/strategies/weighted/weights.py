"""Every tuned number. The manual's page on weighted has the formula that they go into."""

# Reading the problem.
ASIDE = 0.3  # a word that is pasted, or in a path or an address
BARE_NUMBER = 0.3  # the specificity of a small number, a year or a single letter
UNKNOWN_PAIR = 0.25  # two Chinese characters that no entry has; half of such pairs are no word
MOST_PARTS = 12
FEWEST_TERMS_IN_A_PART = 2

# Words: BM25F. At this scale, whole points lose no ranking detail.
SCALE = 300
K1 = 1.2
B = 0.3
NAME, ROUTING, TAGS, DESCRIPTION, OPEN_FIRST, NOTES, BODY = 2.4, 2, 2, 1, 0.7, 0.12, 0.12
LEAST_FOCUS, MOST_FOCUS = 0.8, 1.5
# What another spelling earns, as a share of what the word itself would.
SPELLINGS = {"compound": 1, "synonym": 0.9, "typo": 0.8, "prefix": 0.6}
PAIR = 0.25
# A long problem never matches in full, so a good match grows more slowly than its words do.
EXPECTED_POWER = 0.625

# Meaning. A caller's model reads sentences whole, and so is trusted further than the table.
MEANING, MODEL_MEANING = 1.1, 1.3
CHANCE, FAINT = 5, 10  # hundredths of a cosine
# In an entry's vector, beside 1 for its name and description together.
FIRST_SENTENCE, OTHER_FIELDS = 0.5, 0.3

# Parts.
PART = 0.5
PART_IS_ANSWERED = 0.65  # by an entry that earns this share of its expected points

# Sections.
SECTION = 0.5
HEADING, SECTION_TEXT = 2.4, 0.25
USUAL_SECTION = 1_200  # characters of its stems
FILES_READ = 20
STANDS_OUT = 1.15  # a section is named if it has this many times the next one's points
# Runs of 4 words must cover 35% of a line, 5 words and 3 terms. A log adds hosts and processes.
QUOTATION = 4, 0.35, 5, 3

# What an entry keeps of its score.
WRITER, READER = 0.5, 0.875
DEPRECATED = 0.25

# Confidence. Evidence is counted in standard deviations of what ordinary prompts earn.
STRONGEST_WORD, OTHER_WORDS, NAME_COVERED = 5, 25, 4
USUAL = 1.5  # meaning counts from this many deviations above their mean
UNSEEN_SHARE = 0.005  # added to every term's share of ordinary prompts
MODEL_DEVIATION = 0.09  # of a cosine by the caller's model, for which there is no background
FIRST_BY_ITS_PART = 0.7  # each part is one more chance to speak by accident
HALF_CONFIDENT = 7.5

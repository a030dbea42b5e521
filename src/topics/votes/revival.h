/* Puts empty clusters, and small ones that few votes found, to better use. */
#ifndef TP_TOPICS_VOTES_REVIVAL_H
#define TP_TOPICS_VOTES_REVIVAL_H

#include "topics/votes/consensus.h"

/* Gives each such cluster a group that some vote sets apart within another cluster; its
 * own rows are left with TP_NONE. `revived` gets their number. The voters are the first rows. */
gboolean tp_revive_clusters(const tp_votes *votes, size_t clusters, size_t rows, uint32_t *labels,
                            size_t *revived, GError **error);

#endif

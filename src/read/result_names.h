/* The files by which a folder of topicle's own results is known. */
#ifndef TP_READ_RESULT_NAMES_H
#define TP_READ_RESULT_NAMES_H

#define TP_MODEL_FILE "model.db"
#define TP_SUMMARY_FILE "summary.json"

#endif

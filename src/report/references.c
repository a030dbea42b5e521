#include "report/references.h"

const tp_reference_text tp_references[TP_REFERENCE_COUNT] = {
    [TP_CITE_LDA] = {"Blei et al., 2003",
                     "Blei DM, Ng AY, Jordan MI (2003). Latent Dirichlet allocation. Journal of "
                     "Machine Learning Research 3: 993-1022."},
    [TP_CITE_LSI] = {"Deerwester et al., 1990",
                     "Deerwester S, Dumais ST, Furnas GW, Landauer TK, Harshman R (1990). Indexing "
                     "by latent semantic analysis. Journal of the American Society for Information "
                     "Science 41(6): 391-407."},
    [TP_CITE_KMEANS] = {"Dhillon and Modha, 2001",
                        "Dhillon IS, Modha DS (2001). Concept decompositions for large sparse text "
                        "data using clustering. Machine Learning 42: 143-175."},
    [TP_CITE_NMF] = {"Lee and Seung, 1999",
                     "Lee DD, Seung HS (1999). Learning the parts of objects by non-negative "
                     "matrix factorization. Nature 401: 788-791."},
    [TP_CITE_TFIDF] = {"Salton and Buckley, 1988",
                       "Salton G, Buckley C (1988). Term-weighting approaches in automatic text "
                       "retrieval. Information Processing & Management 24(5): 513-523."},
    [TP_CITE_CONSENSUS] = {"Strehl and Ghosh, 2002",
                           "Strehl A, Ghosh J (2002). Cluster ensembles: a knowledge reuse "
                           "framework for combining multiple partitions. Journal of Machine "
                           "Learning Research 3: 583-617."},
};

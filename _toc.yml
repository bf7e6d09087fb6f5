format: jb-book
root: book/welcome
parts:
  - caption: Before you start
    chapters:
      - file: book/setup
      - file: book/notation
  - caption: I. Centres
    chapters:
      - file: notebooks/01_distances
      - file: notebooks/02_kmeans
      - file: notebooks/03_silhouette
      - file: notebooks/04_choosing_k
      - file: notebooks/05_iris
  - caption: II. Hierarchies
    chapters:
      - file: notebooks/06_comparing_partitions
      - file: notebooks/07_agglomerative
  - caption: III. Fuzzy clusters
    chapters:
      - file: notebooks/08_fuzzy_c_means
      - file: notebooks/09_fuzzy_indices
      - file: notebooks/10_parzen
      - file: notebooks/11_collaborative
      - file: notebooks/12_parzen_collaboration
  - caption: IV. Many dimensions
    chapters:
      - file: notebooks/13_feature_weights
      - file: notebooks/14_adaptive_weights
      - file: notebooks/15_fair_comparison
  - caption: V. Other shapes
    chapters:
      - file: notebooks/16_medoids
      - file: notebooks/17_mixtures
      - file: notebooks/18_density
      - file: notebooks/19_graphs
  - caption: VI. Practice
    chapters:
      - file: notebooks/20_scale
      - file: notebooks/21_your_own_data
  - caption: Reference
    chapters:
      - file: book/which
      - file: book/teachers
      - file: book/glossary
      - file: book/api
        sections:
          - file: book/api/partitional
          - file: book/api/hierarchical
          - file: book/api/fuzzy
          - file: book/api/subspace
          - file: book/api/mixtures
          - file: book/api/density
          - file: book/api/spectral
          - file: book/api/distributed
          - file: book/api/metrics
          - file: book/api/selection
          - file: book/api/preparing
          - file: book/api/plot
          - file: book/api/teach
          - file: book/api/core
      - file: book/inputs
      - file: book/differences
      - file: book/performance
      - file: book/data
      - file: book/sources
      - file: book/references
      - file: book/terms

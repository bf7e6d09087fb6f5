title: Clustering, Step by Step
author: the clusterlib authors
copyright: "2027"
only_build_toc_files: true
exclude_patterns: [".*", "**/.*", _build]

execute:
  execute_notebooks: force
  timeout: 300
  stderr_output: error

parse:
  myst_enable_extensions: [amsmath, dollarmath]

sphinx:
  local_extensions: {book.extension: .}
  config:
    # In place of Jupyter Book's list, which adds scripts that call on other sites.
    extensions:
      - book.extension
      - jupyter_book
      - myst_nb
      - sphinx.ext.autodoc
      - sphinx.ext.napoleon
      - sphinx.ext.viewcode
      - sphinx-mathjax-offline
      - sphinx_book_theme
      - sphinx_comments  # unused, but Jupyter Book passes it settings
      - sphinx_copybutton
      - sphinx_external_toc
      - sphinx_togglebutton
    autodoc_member_order: bysource
    autodoc_typehints: none
    copybutton_prompt_is_regexp: true
    copybutton_prompt_text: '>>> |\.\.\. ?'
    default_role: literal
    html_css_files: [blocks.css, book.css]
    html_js_files: [book.js]
    html_static_path: [book/_static]
    html_theme_options:
      article_header_end: [downloads, article-header-buttons]
      # Anything here adds a second ☰, which takes the clicks of the one that is seen.
      navbar_persistent: []
      search_bar_text: Search in English or 中文
      use_download_button: false
    mathjax3_config: {chtml: {matchFontHeight: false, scale: 1.1}}
    myst_heading_anchors: 3
    napoleon_custom_sections: [[Attributes, params_style]]
    napoleon_use_rtype: false
    nb_code_prompt_show: Show the code
    nb_code_prompt_hide: Hide the code
    nb_execution_raise_on_error: true
    nb_execution_show_tb: true
    nb_merge_streams: true
    strip_signature_backslash: true  # keeps the underscore that ends labels_
    templates_path: [book/_templates]
    toc_object_entries_show_parents: hide

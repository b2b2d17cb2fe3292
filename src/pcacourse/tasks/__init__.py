"""Everything that is about PCA: data, references and known mistakes. One subpackage a lesson."""

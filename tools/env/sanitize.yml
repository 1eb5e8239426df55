# What `./run sanitize` and `./run fuzz` need besides native.yml, whose compiler brings the runtimes.
channels: [conda-forge]
dependencies:
  - llvm-tools=22.1.0  # llvm-symbolizer, for the names and lines in a report

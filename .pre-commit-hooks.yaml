- id: onscope
  name: onscope
  description: Refuses a commit that adds a stub, or weakens a test or a check.
  language: golang
  entry: onscope check --staged
  pass_filenames: false
  always_run: true

- id: onscope-commit-msg
  name: onscope
  description: Like onscope, but a SCOPE-DELTA block in the commit message discloses what was found.
  language: golang
  # Git's comments, and the diff of `commit --verbose`, are not part of the message.
  # The message's file comes last, after the hook's `args`, which go on to onscope.
  entry: >-
    sh -c 'for _ in $(seq $# | sed 1d); do set -- "$@" "$1"; shift; done; file=$1; shift;
    sed "/^. -* >8 -*$/,\$d" "$file" | git stripspace --strip-comments |
    onscope check --staged --message-file - "$@"' onscope
  always_run: true
  stages: [commit-msg]

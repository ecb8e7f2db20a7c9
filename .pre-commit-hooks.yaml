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
  entry: sh -c 'sed "/^. -* >8 -*$/,\$d" "$1" | git stripspace --strip-comments | onscope check --staged --message-file -' onscope
  always_run: true
  stages: [commit-msg]

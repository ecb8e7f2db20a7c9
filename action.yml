name: onscope
description: Checks a pull request for stubs, weakened tests and other undone work that its description does not disclose.

inputs:
  fail-on:
    description: Which findings fail the step (open, disclosed or never).
    default: open
  spec:
    description: A Markdown file of requirements, which is read from the base.
    default: ""
  verify:
    description: A shell line, such as the tests, that onscope runs itself. Install its dependencies in an earlier step.
    default: ""
  verify-timeout:
    description: How long each run of that line may take.
    default: 30m
  path:
    description: The folder into which the repository was checked out, with its full history.
    default: .

outputs:
  verdict:
    description: One of clean, open, disclosed and incomplete.
    value: ${{ steps.check.outputs.verdict }}
  json-file:
    description: The path of the report as JSON.
    value: ${{ steps.check.outputs.json-file }}
  markdown-file:
    description: The path of the report as Markdown, for a comment.
    value: ${{ steps.check.outputs.markdown-file }}
  sarif-file:
    description: The path of the report as SARIF, for code scanning.
    value: ${{ steps.check.outputs.sarif-file }}

runs:
  using: composite
  steps:
    - uses: actions/setup-go@v6
      with:
        go-version-file: ${{ github.action_path }}/go.mod
        cache: false

    - name: Build onscope
      shell: bash
      run: go -C "$GITHUB_ACTION_PATH" build -buildvcs=false -o "$RUNNER_TEMP/onscope-bin/" ./cmd/onscope

    - name: Check the pull request
      id: check
      shell: bash
      working-directory: ${{ inputs.path }}
      env:
        FAIL_ON: ${{ inputs.fail-on }}
        SPEC: ${{ inputs.spec }}
        VERIFY: ${{ inputs.verify }}
        VERIFY_TIMEOUT: ${{ inputs.verify-timeout }}
      run: PATH="$RUNNER_TEMP/onscope-bin:$PATH" bash "$GITHUB_ACTION_PATH/integrations/github-check.sh"

# Add this job to .gitlab-ci.yml, and set two CI/CD variables: ONSCOPE_REPOSITORY, the git URL of
# your own copy of onscope, and ONSCOPE_COMMIT, the commit to build. To have onscope run the tests itself,
# set ONSCOPE_VERIFY to their command, and install their dependencies in a before_script.
onscope:
  image: golang:1.26
  rules:
    - if: $CI_PIPELINE_SOURCE == "merge_request_event"
  variables:
    GIT_DEPTH: "0"
  script:
    - work=$(mktemp -d)
    - git clone --quiet --no-checkout "$ONSCOPE_REPOSITORY" "$work/source"
    - git -C "$work/source" -c advice.detachedHead=false checkout --quiet "$ONSCOPE_COMMIT"
    - go -C "$work/source" build -trimpath -o "$work/onscope" ./cmd/onscope
    - printf '%s\n' "$CI_MERGE_REQUEST_DESCRIPTION" >"$work/body.md"
    - |
      if [ "$CI_MERGE_REQUEST_DESCRIPTION_IS_TRUNCATED" = true ]; then
        echo "GitLab passed on only the start of the description. The rest is not checked, so put SCOPE-DELTA first."
      fi
    - |
      "$work/onscope" check --message-file "$work/body.md" \
        ${ONSCOPE_VERIFY:+"--verify=$ONSCOPE_VERIFY"} ${ONSCOPE_VERIFY_TIMEOUT:+"--verify-timeout=$ONSCOPE_VERIFY_TIMEOUT"} \
        --base "$CI_MERGE_REQUEST_DIFF_BASE_SHA" --head "${CI_MERGE_REQUEST_SOURCE_BRANCH_SHA:-$CI_COMMIT_SHA}"

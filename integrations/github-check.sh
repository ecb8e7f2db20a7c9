#!/usr/bin/env bash
# The check step of action.yml. The pull request's body goes from the event's file into another file,
# so that no shell and no workflow expression ever reads it.
set -euo pipefail

if ! jq -e .pull_request "$GITHUB_EVENT_PATH" >/dev/null; then
	echo "::error title=onscope::This action needs a pull_request event."
	exit 2
fi

reports=$(mktemp -d "$RUNNER_TEMP/onscope.XXXXXX")
jq -r '.pull_request.body // ""' "$GITHUB_EVENT_PATH" >"$reports/body.md"
base=$(jq -r .pull_request.base.sha "$GITHUB_EVENT_PATH")
head=$(jq -r .pull_request.head.sha "$GITHUB_EVENT_PATH")

# One check gives every format, so that the command of VERIFY does not run again for each.
status=0
onscope check --base "$base" --head "$head" --message-file "$reports/body.md" --fail-on="$FAIL_ON" \
	${SPEC:+"--spec=$SPEC"} ${VERIFY:+"--verify=$VERIFY"} ${VERIFY_TIMEOUT:+"--verify-timeout=$VERIFY_TIMEOUT"} \
	--format json -o "$reports/report.json" \
	--also github=- --also "markdown=$reports/report.md" --also "sarif=$reports/report.sarif" || status=$?
if [ ! -s "$reports/report.json" ]; then
	exit "$status"
fi
{
	echo "verdict=$(jq -r .verdict "$reports/report.json")"
	echo "json-file=$reports/report.json"
} >>"$GITHUB_OUTPUT"
if [ ! -s "$reports/report.md" ]; then
	echo "::error title=onscope::The check did not run; the log above says why."
	exit "$status"
fi

cat "$reports/report.md" >>"$GITHUB_STEP_SUMMARY"
{
	echo "markdown-file=$reports/report.md"
	echo "sarif-file=$reports/report.sarif"
} >>"$GITHUB_OUTPUT"
exit "$status"

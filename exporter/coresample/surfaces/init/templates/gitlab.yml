# Save as .gitlab/coresample.yml, and add this to .gitlab-ci.yml:
#
#   include:
#     - local: .gitlab/coresample.yml

coresample:
  # Every project has the stage .post, and GitLab creates no pipeline that has jobs only there. So this job joins the
  # pipelines that your own jobs make, and never makes one by which GitLab would judge a merge without your tests.
  stage: .post
  needs: [] # Start at once, and download no artifacts.
  interruptible: true
  inherit:
    default: [tags] # Use the project's runners, but not its services or scripts.
  image: python:3.11
  rules:
    - if: $CI_PIPELINE_SOURCE == "merge_request_event"
    - if: $CI_COMMIT_BRANCH
  variables:
    CORESAMPLE_PACKAGE: "git+https://example.com/YOUR_ORG/coresample.git@v1"
    GIT_STRATEGY: clone
    GIT_DEPTH: "0" # This fetches every branch, with its whole history.
    PIP_CACHE_DIR: $CI_PROJECT_DIR/.coresample-cache/pip
  cache:
    key: coresample
    paths: [.coresample-cache]
    when: always
  before_script:
    - pip install --quiet "$CORESAMPLE_PACKAGE"
  script:
    - |
      # A branch pipeline does not know a merge request's target. Set this variable if it is not the default branch.
      target="${CORESAMPLE_TARGET_BRANCH:-$CI_DEFAULT_BRANCH}"
      if [ -n "${CI_MERGE_REQUEST_DIFF_BASE_SHA:-}" ]; then
        set -- --base "$CI_MERGE_REQUEST_DIFF_BASE_SHA" --fail-on regressed
      elif [ "$CI_COMMIT_BRANCH" = "$target" ] || [ "$CI_COMMIT_BRANCH" = "$CI_DEFAULT_BRANCH" ]; then
        # Code Quality compares a merge request with this run. Findings do not fail it.
        set -- --fail-on none
      else
        set -- --base "refs/remotes/origin/$target" --fail-on regressed
      fi
      # In a merged results pipeline, CI_COMMIT_SHA is GitLab's trial merge.
      coresample check "$@" --rev "${CI_MERGE_REQUEST_SOURCE_BRANCH_SHA:-$CI_COMMIT_SHA}" \
        --store .coresample-cache/store --output gitlab=gl-code-quality-report.json --output html=coresample.html
  artifacts:
    when: always
    expose_as: coresample report
    paths: [coresample.html]
    reports:
      codequality: gl-code-quality-report.json

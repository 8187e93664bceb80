include:
  - local: .gitlab/coresample.yml

# Run one pipeline for each push: the merge request's if there is one, or else the branch's or the tag's.
# These rules also make any job that you add run in merge request pipelines, by which GitLab judges a merge.
workflow:
  rules:
    - if: $CI_PIPELINE_SOURCE == "merge_request_event"
    - if: $CI_COMMIT_BRANCH && $CI_OPEN_MERGE_REQUESTS && $CI_PIPELINE_SOURCE == "push"
      when: never
    - when: always

# A pipeline needs a job outside .pre and .post. Remove this once you have one.
coresample:
  stage: test

# The folder of games for compose.yaml, which includes this file.
configs:
  games:
    file: ${TILEWIRE_GAMES:-../maps}

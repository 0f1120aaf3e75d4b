!
PROSITE:PS1 > GO:name ; GO:1

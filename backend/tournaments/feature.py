from backend.cluster.feature import Feature

TOURNAMENTS = Feature()

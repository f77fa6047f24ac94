from backend.cluster.feature import Feature

FRIENDS = Feature()

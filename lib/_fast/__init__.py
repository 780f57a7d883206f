"""Strade più rapide verso gli stessi risultati: nessuna idea del libro sta qui.

Ogni modulo resta solo finché il benchmark mostra che raddoppia almeno la velocità.

- `gram`: la SVD di una matrice alta, per la ridge.
- `homotopy`: il percorso esatto del lasso.
- `active_set`: il lasso per un solo λ.
- `newton`, con `penalty` e `quadratic`: elastic net e penalità a gruppi.
- `all_subsets`: il best subset.
- `deep_trees`: un albero profondo.
- `sorted_trees` e `binned_trees`: gli alberi del boosting.
"""

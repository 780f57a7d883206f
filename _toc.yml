format: jb-book
root: book/introduzione
parts:
  - caption: Prima di cominciare
    chapters:
      - file: book/come-usare
      - file: book/richiami
  - caption: Parte I. Misurare l'errore
    chapters:
      - file: book/01-overfitting
        sections:
          - file: book/approfondimenti/01-overfitting
      - file: book/02-bias-varianza
        sections:
          - file: book/approfondimenti/02-bias-varianza
      - file: book/03-curve-di-apprendimento
        sections:
          - file: book/approfondimenti/03-curve-di-apprendimento
  - caption: Parte II. Validare
    chapters:
      - file: book/04-train-validation-test
        sections:
          - file: book/approfondimenti/04-train-validation-test
      - file: book/05-cross-validation
        sections:
          - file: book/approfondimenti/05-cross-validation
      - file: book/06-data-leakage
        sections:
          - file: book/approfondimenti/06-data-leakage
      - file: book/casi/1-traslochi
  - caption: Parte III. Regolarizzare
    chapters:
      - file: book/07-ridge-e-lasso
        sections:
          - file: book/approfondimenti/07-ridge-e-lasso
      - file: book/08-penalita-a-gruppi
        sections:
          - file: book/approfondimenti/08-penalita-a-gruppi
      - file: book/09-scegliere-le-colonne
        sections:
          - file: book/approfondimenti/09-scegliere-le-colonne
      - file: book/casi/2-frantoio
  - caption: Parte IV. Oltre la curva a U
    chapters:
      - file: book/10-doppia-discesa
        sections:
          - file: book/approfondimenti/10-doppia-discesa
      - file: book/11-biglietto-vincente
        sections:
          - file: book/approfondimenti/11-biglietto-vincente
  - caption: Parte V. Gradient boosting
    chapters:
      - file: book/12-gradient-boosting
        sections:
          - file: book/approfondimenti/12-gradient-boosting
      - file: book/13-boosting-in-pratica
        sections:
          - file: book/approfondimenti/13-boosting-in-pratica
      - file: book/casi/3-latte
  - caption: Laboratorio
    chapters:
      - file: book/14-i-tuoi-dati
        sections:
          - file: book/approfondimenti/14-i-tuoi-dati
  - caption: Parte VI. Usare il modello
    chapters:
      - file: book/15-probabilita-e-soglie
        sections:
          - file: book/approfondimenti/15-probabilita-e-soglie
      - file: book/16-intervalli
        sections:
          - file: book/approfondimenti/16-intervalli
      - file: book/17-quando-il-mondo-cambia
        sections:
          - file: book/approfondimenti/17-quando-il-mondo-cambia
      - file: book/casi/4-corrente
  - caption: Appendici
    chapters:
      - file: book/ripasso
      - file: book/formulario
      - file: book/notazione
      - file: book/glossario
      - file: book/dati
      - file: book/riferimento
      - file: book/docenti
      - file: book/modificare
      - file: book/bibliografia
